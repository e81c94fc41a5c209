<?php
[, $step, $url, $stand_theme] = $argv; // loading WordPress unsets a global named $theme
$_SERVER['HTTP_HOST'] = substr($url, strlen('http://'));
if ($step === 'install') {
    define('WP_INSTALLING', true);
}
require __DIR__ . '/www/wp-load.php';
if ($step === 'install') {
    require ABSPATH . 'wp-admin/includes/upgrade.php';
    if (!is_blog_installed()) {
        wp_install('Test stand', 'admin', 'admin@example.test', false, '', 'stand-admin-pass');
    }
    exit;
}
if (!wp_get_theme($stand_theme)->exists()) {
    fwrite(STDERR, "no such theme: $stand_theme\n");
    exit(1);
}
if (get_stylesheet() !== $stand_theme) {
    switch_theme($stand_theme);
}
$wp_rewrite->set_permalink_structure('/%postname%/');
flush_rewrite_rules(false);

$out = ["URL=$url"];
foreach (['admin' => 'administrator', 'author' => 'author'] as $login => $role) {
    $id = username_exists($login) ?: wp_insert_user(['user_login' => $login, 'role' => $role,
        'user_pass' => "stand-$login-pass", 'user_email' => "$login@example.test"]);
    if (!get_user_meta($id, 'stand_app_password', true)) {
        [$password] = WP_Application_Passwords::create_new_application_password($id, ['name' => 'stand']);
        update_user_meta($id, 'stand_app_password', $password);
    }
    $key = strtoupper($login);
    array_push($out, "{$key}_USER=$login", "{$key}_PASSWORD=stand-$login-pass",
        "{$key}_APP_PASSWORD=" . get_user_meta($id, 'stand_app_password', true));
}
echo implode("\n", $out), "\n";
