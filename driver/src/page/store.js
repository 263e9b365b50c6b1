// Sets entries of a frame's web storage, or removes those that have no value. Gives all that it then holds.
({ origin: wanted, area, entries }) => {
  if (origin !== wanted) return [];
  for (const { name, value } of entries) value === undefined ? self[area].removeItem(name) : self[area].setItem(name, value);
  return Object.keys(self[area]).map(name => ({ name, value: self[area].getItem(name) }));
}
