// The target, if the focus is on it or inside it.
target => (target.matches(':focus-within') || target === document.body) && { element: target }
