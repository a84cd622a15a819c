export async function reorder(item: string): Promise<void> {
  await fetch('https://supplier.invalid/orders', { method: 'POST', body: item });
}
