// The file input that a target stands for.
(target, { controlOf }) => {
  const element = controlOf(target, each => each.matches('input[type=file]'));
  return element && { element };
}
