/** The files that are dropped or chosen, with all that is in any folder among them. */

export interface Chosen {
  path: string;
  file: File;
}

/** A little over what the engine takes, so that a whole disk is refused before it is read. */
export const MOST_FILES = 8_000;

export function chosen(file: File): Chosen {
  return { path: file.webkitRelativePath || file.name, file };
}

/** It stops once it has more than `MOST_FILES`. */
export async function droppedFiles(transfer: DataTransfer): Promise<Chosen[]> {
  // A drop can be read only until its event ends.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files].map(chosen);

  const files: Chosen[] = [];
  for (const entry of entries) {
    if (files.length > MOST_FILES) break;
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
    } else {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      files.push({ path: entry.fullPath.slice(1), file });
    }
  }
  return files;
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Chromium gives a hundred at a time.
  while (entries.length <= MOST_FILES) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) break;
    entries.push(...more);
  }
  return entries;
}
