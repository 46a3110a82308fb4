// Signs in to the console at a real OpenID provider.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { launch, peer } from "./browser.mjs";

const { CONSOLE, ISSUER, CLIENT_SECRET } = process.env;
const { default: Provider } = await import(pathToFileURL(peer.resolve("oidc-provider")));
const ROLES = { "auth0|chief": ["staff", "admin"], clerk: ["staff"] };

const provider = new Provider(ISSUER, {
  clients: [{ client_id: "legwork", client_secret: CLIENT_SECRET, redirect_uris: [`${CONSOLE}/`] }],
  claims: { openid: ["sub"], profile: ["name", "roles", "organization_id"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: `Account ${sub}`, roles: ROLES[sub], organization_id: "org_claims" }),
  }),
});
const listener = provider.listen(new URL(ISSUER).port, "127.0.0.1");
const browser = await launch();

async function signIn(login, path) {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  // The provider's sample pages ask for a font elsewhere.
  await page.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  await page.goto(`${CONSOLE}/#${path}`);
  await page.getByRole("button", { name: "Sign in with your company account" }).click();
  await page.fill("[name=login]", login);
  await page.fill("[name=password]", "any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  const returning = page.waitForRequest((request) => request.url().startsWith(`${CONSOLE}/?code=`));
  await page.getByRole("button", { name: "Continue" }).click();
  return [page, (await returning).url()];
}

try {
  const [clerk, returnUrl] = await signIn("clerk", "/runs");
  await clerk.getByText("Account clerk, member").waitFor();
  const [chief] = await signIn("auth0|chief", "/settings/members");
  await chief.getByText("Account auth0|chief, admin").waitFor();
  assert.equal(chief.url(), `${CONSOLE}/#/settings/members`);

  const stranger = await browser.newPage();
  await stranger.goto(returnUrl);
  await stranger.getByText("This sign-in was not begun here").waitFor();

  await chief.getByRole("row", { name: "Account clerk" }).getByRole("button", { name: "Remove" }).click();
  await chief.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await chief.getByText("Account clerk is removed").waitFor();
  await clerk.reload();
  await clerk.getByRole("button", { name: "Sign in with your company account" }).click();
  await clerk.getByText("An admin has removed you").waitFor();
} finally {
  await browser.close();
  listener.close();
}
