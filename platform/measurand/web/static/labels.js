// Each label's key and colour. The browser remembers them for the corpus, so a new label never moves another's key.

const KEYS = [..."abcdefghijklmnopqrstwxyz1234567890ABCDEFGHIJKLMNOPQRSTWXYZ"];
const GOLDEN_ANGLE = 137.5;

export function labelStyles(corpus, labels) {
  const name = `measurand.labels.${corpus}`;
  const styles = new Map(JSON.parse(localStorage.getItem(name)) ?? []);
  for (const label of labels.filter((each) => !styles.has(each))) {
    const taken = new Set([...styles.values()].map((style) => style.key));
    const key = [...label.toLowerCase(), ...KEYS].find((each) => KEYS.includes(each) && !taken.has(each));
    styles.set(label, { key, hue: Math.round(200 + styles.size * GOLDEN_ANGLE) % 360 });
  }
  localStorage.setItem(name, JSON.stringify([...styles]));
  return styles;
}
