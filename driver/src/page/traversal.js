// Firefox does not always tell of a step through the history within one document. It does tell of this.
(replaceState => addEventListener('popstate', () => replaceState.call(history, history.state, ''), true))(history.replaceState);
