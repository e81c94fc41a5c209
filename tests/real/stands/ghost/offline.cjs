// Webmentions and the geolocation at member sign-in have no off switch, so Ghost may only connect to its own port.
const dns = require('node:dns'), net = require('node:net');
const port = Number(process.env.STAND_PORT);
const refuse = what => {
  console.error(`offline: refused ${what}`);
  return Object.assign(new Error(`offline: refused ${what}`), {code: 'EPERM'});
};
const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...args) {
  const first = Array.isArray(args[0]) ? args[0][0] : args[0];
  const to = typeof first === 'object' ? first : {port: first, host: args[1]};
  if (to.host === '127.0.0.1' && Number(to.port) === port) return connect.apply(this, args);
  this.connecting = true;
  setImmediate(() => this.destroy(refuse(`connect ${to.host}:${to.port}`)));
  return this;
};
for (const api of [dns, dns.Resolver.prototype, dns.promises, dns.promises.Resolver.prototype]) {
  const promised = api === dns.promises || api === dns.promises.Resolver.prototype;
  for (const name of Object.getOwnPropertyNames(api).filter(n => /^(lookup|resolve|reverse)/.test(n))) {
    const real = api[name];
    api[name] = function (host, ...rest) {
      if (name === 'lookup' && host === '127.0.0.1') return real.call(this, host, ...rest);
      const error = refuse(`dns ${host}`);
      return promised ? Promise.reject(error) : void setImmediate(rest.at(-1), error);
    };
  }
}
