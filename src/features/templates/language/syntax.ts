import { FUNCTIONS, VARIABLES } from './functions';
import { type Problem, problemAt, type ProblemType } from './problem';
import { OPEN, type Span, type Tag, type Token } from './tags';

// SiYuan's engine stops at the first error, and blames the last line for an unclosed `if`. This reads on.

/** An `if`, `range`, `with`, `define` or `block` that awaits its `end`. */
interface Scope {
  opener?: Token;
  /** Declared by the opening tag, and so still there after an `else`. */
  declared: string[];
  variables: Set<string>;
  /** Whether `.` is the document, whether `$` is, and whether `break` has a loop to leave. */
  dotIsDocument: boolean;
  dollarIsDocument: boolean;
  inLoop: boolean;
  pastElse?: boolean;
}

/** Far beyond any real template, and within the call stack. */
const DEEPEST = 200;
const GO_STRING = /^"(?:[^\\]|\\(?:[abfnrtv\\"]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}))*"$|^`/;
const GO_NUMBER = /^[+-]?(?:0[xob][\da-f_.p+-]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?)i?$|^'/i;

/** Ends the reading of one tag. */
class Stop extends Error {
  constructor(readonly problem: Problem) {
    super(problem.type);
  }
}

export function checkSyntax(tags: readonly Tag[]): Problem[] {
  return new Parser().parse(tags);
}

/** The one known name that differs only in letter case. */
function respell(name: string, known: Iterable<string>): string | undefined {
  const matches = [...known].filter((candidate) => candidate.toLowerCase() === name.toLowerCase());
  return matches.length === 1 ? matches[0] : undefined;
}

class Parser {
  private readonly problems: Problem[] = [];
  private readonly outer: Scope[] = [];
  private scope: Scope = {
    declared: [],
    variables: new Set(),
    dotIsDocument: true,
    dollarIsDocument: true,
    inLoop: false,
  };
  private tag: Tag = { from: 0, to: 0, tokens: [], closed: true };
  private index = 0;

  parse(tags: readonly Tag[]): Problem[] {
    for (const tag of tags) {
      const found = this.problems.length;
      [this.tag, this.index] = [tag, 0];
      try {
        if (tag.comment === undefined) this.statement();
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        this.problems.push(error.problem);
        if (error.problem.type === 'too_deep') return this.problems;
      }
      if (tag.closed) continue;
      // What was read as its inside is probably prose.
      this.problems.length = found;
      const opening = { from: tag.from, to: tag.from + OPEN.length };
      this.report(opening, tag.comment === undefined ? 'unclosed_tag' : 'unclosed_comment');
    }
    for (const { opener } of [...this.outer, this.scope]) if (opener) this.report(opener, 'missing_end', opener.text);
    return this.problems;
  }

  private statement(): void {
    const keyword = this.peek()?.kind === 'keyword' ? this.next() : undefined;
    if (!keyword) this.pipeline();
    else if (keyword.text === 'end') this.scope = this.outer.pop() ?? this.stop(keyword, 'misplaced', keyword.text);
    else if (keyword.text === 'else') this.otherwise(keyword);
    else if (keyword.text === 'template') this.namedTemplate(keyword);
    else if (keyword.text !== 'break' && keyword.text !== 'continue') this.open(keyword);
    else if (!this.scope.inLoop) this.stop(keyword, 'misplaced', keyword.text);
    if (this.peek()) this.unexpected(this.next());
  }

  private open(opener: Token): void {
    if (this.outer.length >= DEEPEST) this.stop(opener, 'too_deep');
    this.outer.push(this.scope);
    this.scope = { ...this.scope, opener, declared: [], variables: new Set(), pastElse: false };
    if (opener.text !== 'define' && opener.text !== 'block') return this.branch(opener);
    if (opener.text === 'define' && this.outer.length > 1) this.report(opener, 'misplaced', opener.text);
    this.namedTemplate(opener);
    Object.assign(this.scope, { dotIsDocument: false, dollarIsDocument: false, inLoop: false });
  }

  private branch(keyword: Token): void {
    try {
      this.pipeline(keyword.text === 'range' ? 2 : 1);
    } finally {
      // Also after an error, so that the body is not blamed for it.
      this.scope.declared = [...this.scope.variables];
      this.scope.dotIsDocument &&= keyword.text === 'if';
      this.scope.inLoop ||= keyword.text === 'range';
    }
  }

  private otherwise(keyword: Token): void {
    const { opener, declared, pastElse } = this.scope;
    const parent = this.outer.at(-1);
    if (!parent || pastElse || !/^(if|range|with)$/.test(opener?.text ?? '')) this.stop(keyword, 'misplaced', 'else');
    const chained = this.peek()?.text === opener?.text && opener?.text !== 'range';
    this.scope = { ...parent, opener, declared, variables: new Set(declared), pastElse: !chained };
    if (chained) this.branch(this.next());
  }

  private namedTemplate(keyword: Token): void {
    const name = this.next();
    if (name.kind !== 'string') this.unexpected(name);
    if (keyword.text === 'block' || (keyword.text === 'template' && this.peek())) this.pipeline();
  }

  private pipeline(mostVariables = 1, depth = 0): void {
    const declared = this.declaration(mostVariables);
    try {
      this.command(depth);
      while (this.peek()?.text === '|') {
        this.next();
        const first = this.peek();
        // Go lets a pipeline end in a bar.
        if (!first || first.text === ')') break;
        if (['string', 'number', 'constant'].includes(first.kind)) this.unexpected(first);
        this.command(depth);
      }
    } finally {
      for (const { text } of declared) this.scope.variables.add(text);
    }
  }

  /** Reads `$a :=`, `$a =` or `$a, $b :=`, and gives the variables that are new. */
  private declaration(mostVariables: number): Token[] {
    const count = mostVariables > 1 && this.peek(1)?.text === ',' ? 2 : 1;
    const variables = [this.peek(), this.peek(2)].slice(0, count).filter((token) => token?.kind === 'variable');
    const operator = this.peek(2 * count - 1)?.text;
    if (variables.length < count || (operator !== ':=' && operator !== '=')) return [];
    this.index += 2 * count;
    if (operator === ':=') return variables as Token[];
    for (const variable of variables as Token[]) this.useVariable(variable);
    return [];
  }

  private command(depth: number): void {
    for (;;) {
      this.operand(depth);
      const following = this.peek();
      if (!following || following.text === '|' || following.text === ')') return;
      if (this.touchesLast(following)) this.unexpected(following);
    }
  }

  private operand(depth: number): void {
    const token = this.next();
    const { kind, text } = token;
    if (text === '(') {
      if (depth >= DEEPEST) this.stop(token, 'too_deep');
      this.pipeline(1, depth + 1);
      if (!this.peek()) this.stop(token, 'unclosed_parenthesis');
      this.next();
    } else if (kind === 'function') {
      if (!FUNCTIONS.has(text)) this.unknownFunction(token);
    } else if (kind === 'variable') this.useVariable(token);
    else if (kind === 'field') {
      if (this.scope.dotIsDocument) this.useField(token);
    } else if (kind === 'string' && !GO_STRING.test(text)) this.stop(token, 'bad_escape');
    else if (kind === 'string' || kind === 'constant' || (kind === 'number' && GO_NUMBER.test(text))) return;
    else this.unexpected(token);

    for (let field = this.peek(); field?.kind === 'field' && this.touchesLast(field); field = this.peek()) {
      if (this.peek(-1)?.text === '$' && this.scope.dollarIsDocument) this.useField(field);
      this.next();
    }
  }

  private unknownFunction(token: Token): void {
    const variable = respell(token.text, VARIABLES);
    const fix = respell(token.text, FUNCTIONS.keys());
    this.report(token, 'unknown_function', token.text, variable ? (fix ? undefined : `.${variable}`) : fix);
  }

  private useVariable(token: Token): void {
    const isDeclared = ({ variables }: Scope): boolean => variables.has(token.text);
    if (token.text !== '$' && !isDeclared(this.scope) && !this.outer.some(isDeclared))
      this.report(token, 'unknown_variable', token.text);
  }

  private useField(token: Token): void {
    const known = respell(token.text.slice(1), VARIABLES);
    if (`.${known ?? ''}` !== token.text) this.report(token, 'unknown_field', token.text, known && `.${known}`);
  }

  private unexpected(token: Token): never {
    const { kind, text } = token;
    if (text === '"' || text === '`') this.stop(token, 'unclosed_string');
    if (kind === 'invalid' && /^['“”]./.test(text))
      throw new Stop(problemAt(token, 'wrong_quotes', text, JSON.stringify(text.slice(1, -1))));
    this.stop(token, 'unexpected', text);
  }

  private peek(ahead = 0): Token | undefined {
    return this.tag.tokens[this.index + ahead];
  }

  private next(): Token {
    return this.tag.tokens[this.index++] ?? this.stop(this.tag, 'missing_value');
  }

  private touchesLast(token: Token): boolean {
    return this.peek(-1)?.to === token.from;
  }

  private report(span: Span, type: ProblemType, subject?: string, fix?: string): void {
    this.problems.push(problemAt(span, type, subject, fix));
  }

  private stop(span: Span, type: ProblemType, subject?: string): never {
    throw new Stop(problemAt(span, type, subject));
  }
}
