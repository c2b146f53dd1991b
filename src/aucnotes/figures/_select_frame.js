const select = selector => [...this.closest('.aucnotes-slider').querySelectorAll(selector)];
const stops = select('input').map((input, index) => index + ':' + input.value);
const isSelected = frame => frame.dataset.frame.split(' ').every(stop => stops.includes(stop));
// A hidden layer loads on first use. Until then the old frame stays, so nothing flickers.
const pending = select('img[data-frame]').filter(image => isSelected(image) && !image.complete);
for (const image of pending) Object.assign(image, { onload: () => this.oninput(), loading: 'eager' });
if (pending.length) return;
for (const frame of select('[data-frame]')) frame.hidden = !isSelected(frame);
const text = select('span[data-frame]').find(isSelected).textContent;
for (const input of select('input')) input.ariaValueText = text;
select('caption, th, td').forEach((cell, index) => cell.textContent = text.split(/[\t\n]/)[index]);
