export async function fetchPolicy(): Promise<Record<string, string>> {
  const response = await fetch('https://policy.invalid/settings');
  return (await response.json()) as Record<string, string>;
}
