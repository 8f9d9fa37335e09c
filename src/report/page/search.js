// Which rows a typed query finds.

const CLASS_WORDS = new Set(
  Object.values(VALUE_TERMS)
    .flatMap(Object.keys)
    .map((word) => word.toLowerCase()),
);

/**
 * The rows that hold every word, with those whose first column is the whole query on top. The name of a class
 * must be a whole value, or else part of a name, so that "transmissible" leaves out "non-transmissible".
 */
function found(rows, columns, query) {
  query = query.trim().toLowerCase();
  if (query === "") return rows;
  const words = CLASS_WORDS.has(query) ? [query] : query.split(/\s+/);
  const texts = (row, column) =>
    [(column.words ?? column.value)(row)]
      .flat()
      .filter((value) => typeof value === "string")
      .map((value) => value.toLowerCase());
  const holds = (row, word) =>
    columns.some((column) =>
      texts(row, column).some((text) =>
        CLASS_WORDS.has(word) && column.kind !== "name" ? text === word : text.includes(word),
      ),
    );
  const isExact = (row) => texts(row, columns[0])[0] === query;
  return [
    ...rows.filter(isExact),
    ...rows.filter((row) => !isExact(row) && words.every((word) => holds(row, word))),
  ];
}
