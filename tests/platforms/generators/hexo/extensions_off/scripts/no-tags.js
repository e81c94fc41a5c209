hexo.extend.filter.register("before_post_render", (post) => Object.assign(post, { disableNunjucks: true }));
