export const FILE_TYPES = ['image', 'video', 'audio', 'document', 'archive', 'other'] as const;

export type FileType = (typeof FILE_TYPES)[number];

const EXTENSIONS: Record<Exclude<FileType, 'other'>, string> = {
  image: 'png apng jpg jpeg jfif gif webp avif svg bmp ico tif tiff heic heif',
  video: 'mp4 m4v mov webm mkv avi',
  audio: 'mp3 m4a aac wav ogg opus flac',
  document: 'pdf sya doc docx xls xlsx ppt pptx odt ods odp rtf txt md csv epub html htm',
  archive: 'zip 7z rar tar gz xz',
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([type, list]) =>
    list.split(' ').map((name) => [name, type as FileType] as const),
  ),
);

export function fileTypeOf(path: string): FileType {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase()) ?? 'other';
}
