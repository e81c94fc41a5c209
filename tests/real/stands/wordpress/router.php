<?php
// Pretty permalinks for PHP's built-in server.
$root = $_SERVER['DOCUMENT_ROOT'];
if (file_exists($root . parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH))) {
    return false;
}
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
unset($_SERVER['PATH_INFO']);
require "$root/index.php";
