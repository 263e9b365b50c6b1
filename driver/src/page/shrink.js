// A copy of a picture whose longer side has that many pixels, or nothing if it fits. Both are in Base64.
async ({ data, type, pixels }) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), letter => letter.charCodeAt())]));
  const ratio = pixels / Math.max(image.width, image.height);
  if (ratio >= 1) return undefined;
  const [width, height] = [image.width, image.height].map(side => Math.max(1, Math.round(side * ratio)));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  Object.assign(canvas.getContext('2d'), { imageSmoothingQuality: 'high' }).drawImage(image, 0, 0, width, height);
  return canvas.toDataURL(`image/${type}`, 0.8).split(',')[1];
}
