export async function announce(subject: string): Promise<void> {
  await fetch('https://mail.invalid/send', { method: 'POST', body: subject });
}
