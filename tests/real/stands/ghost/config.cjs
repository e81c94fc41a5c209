const dir = process.env.STAND_DIR, port = Number(process.argv[2]), url = `http://127.0.0.1:${port}`;
const off = {url: false};
console.log(JSON.stringify({
  url, server: {host: '127.0.0.1', port, shutdownTimeout: 2000},
  database: {client: 'better-sqlite3', connection: {filename: `${dir}/content/data/ghost.db`}},
  paths: {contentPath: `${dir}/content`},
  logging: {transports: ['stdout']},
  privacy: {useTinfoil: true, useStructuredData: true}, // no gravatar, no IndexNow
  updateCheck: {url: `${url}/no-update-check/`}, // has no off switch
  explore: {update_url: '', testimonials_url: ''},
  mail: {transport: 'stub', from: 'ghost@example.test'}, sendWelcomeEmail: false,
  emailAnalytics: {enabled: false},
  backgroundJobs: {emailAnalytics: false, clickTrackingLastSeenAtUpdater: false},
  security: {staffDeviceVerification: false}, // it would mail a code
  portal: off, sodoSearch: off, announcementBar: off, comments: off, adminToolbar: off, signupForm: off // CDN scripts
}, null, 2));
