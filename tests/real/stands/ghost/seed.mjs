const url = process.argv[2], email = 'owner@example.test', password = 'stand-Own3r-k9x2';
let cookie = '';
async function api(method, path, body) {
  const r = await fetch(`${url}/ghost/api/admin/${path}`, {method, body: body && JSON.stringify(body),
    headers: {'content-type': 'application/json', origin: url, cookie}});
  const text = await r.text();
  if (!r.ok) throw new Error(`${method} ${path}: ${r.status} ${text}`);
  if (path === 'session/') cookie = r.headers.getSetCookie().map(c => c.split(';')[0]).join('; ');
  return text.startsWith('{') ? JSON.parse(text) : {};
}
const first = !(await api('GET', 'authentication/setup/')).setup[0].status;
if (first) await api('POST', 'authentication/setup/', {setup: [{name: 'Owner', email, password, blogTitle: 'Test stand'}]});
await api('POST', 'session/', {username: email, password});
// The sample post and the default cover point at remote images.
await api('PUT', 'settings/', {settings: [{key: 'cover_image', value: null}]});
for (const p of (await api('GET', 'posts/?filter=slug:coming-soon')).posts) await api('DELETE', `posts/${p.id}/`);

async function ensure(kind, query, match, fields) {
  return (await api('GET', `${kind}/?${query}`))[kind].find(match) ??
    (await api('POST', `${kind}/?${query}`, {[kind]: [fields]}))[kind][0];
}
const integration = await ensure('integrations', 'include=api_keys', i => i.name === 'stand', {name: 'stand'});
const key = integration.api_keys.find(k => k.type === 'admin');
const member = await ensure('members', 'limit=100', m => m.email === 'member@example.test',
  {email: 'member@example.test', name: 'Member'});
const out = [`URL=${url}`, `OWNER_EMAIL=${email}`, `OWNER_PASSWORD=${password}`,
  `ADMIN_API_KEY=${key.secret.includes(':') ? key.secret : `${key.id}:${key.secret}`}`,
  `MEMBER_EMAIL=${member.email}`, `MEMBER_ID=${member.id}`];
out.push(`MEMBER_SIGNIN_URL='${(await api('GET', `members/${member.id}/signin_urls/`)).member_signin_urls[0].url}'`);
console.log(out.join('\n'));
