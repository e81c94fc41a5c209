<?php
// No outbound HTTP, mail, gravatar, pings, update checks or emoji images from a CDN.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outbound HTTP is off.'));
add_filter('pre_wp_mail', '__return_true');
foreach (['show_avatars', 'default_pingback_flag'] as $option) {
    add_filter("pre_option_$option", '__return_zero');
}
add_filter('pre_option_blog_public', fn() => '1'); // Otherwise every page is marked noindex.
add_filter('pre_option_ping_sites', '__return_empty_string');
add_filter('get_avatar_url', '__return_empty_string');
add_filter('xmlrpc_enabled', '__return_false');
add_filter('should_load_remote_block_patterns', '__return_false');
add_filter('admin_email_check_interval', '__return_zero');
add_filter('wp_resource_hints', '__return_empty_array');
remove_action('init', 'wp_schedule_update_checks');
foreach (['core', 'plugins', 'themes'] as $what) {
    remove_action('admin_init', "_maybe_update_$what");
}
remove_action('wp_head', 'print_emoji_detection_script', 7);
remove_action('embed_head', 'print_emoji_detection_script');
add_action('admin_init', fn() => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
