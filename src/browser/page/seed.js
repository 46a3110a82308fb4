// Runs by itself, before a page's scripts, in the first document of each origin of a saved login.

/**
 * @param {string} origin
 * @param {{local: Record<string, string>, session: Record<string, string>}} saved
 */
const seedStorage = (origin, saved) => {
  if (window.origin !== origin) return;
  for (const [key, value] of Object.entries(saved.local)) localStorage.setItem(key, value);
  for (const [key, value] of Object.entries(saved.session)) sessionStorage.setItem(key, value);
};
