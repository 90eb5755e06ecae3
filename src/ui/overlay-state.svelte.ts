export interface MessageButton {
  label: string;
  run: () => void;
}

export interface Message {
  text: string;
  /** Further lines, such as warnings. */
  notes?: string[];
  failed?: boolean;
  button?: MessageButton;
}

export interface ConfirmationNote {
  text: string;
  beside: DOMRect;
}

const MOST_MESSAGES = 3;

/** What floats above the panels: the note beside an armed button, and messages. There is one of these in a window. */
class OverlayState {
  note = $state.raw<ConfirmationNote>();
  messages = $state.raw<readonly Message[]>([]);

  show(message: Message): void {
    this.messages = [...this.messages, message].slice(-MOST_MESSAGES);
  }

  dismiss(message: Message): void {
    this.messages = this.messages.filter((other) => other !== message);
  }
}

export const overlays = new OverlayState();
