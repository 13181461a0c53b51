/** The files of a drop, with all that is in its folders. */

export async function droppedFiles(drop: DataTransfer): Promise<File[]> {
  // A drop can be read only until its event is over.
  const items = [...drop.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const lists = items.map(([entry, file]) => entry?.isDirectory ? filesIn(entry) : file ? [file] : []);
  return (await Promise.all(lists)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    return [
      await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  while (true) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject)
    );
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...await filesIn(inner));
  }
}
