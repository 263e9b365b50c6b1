// A frame's web storage, if it is on one of the origins.
origins => {
  const entries = storage => Object.keys(storage).map(name => ({ name, value: storage.getItem(name) }));
  return origins.includes(origin)
    ? { origin, localStorage: entries(localStorage), sessionStorage: entries(sessionStorage) }
    : null;
}
