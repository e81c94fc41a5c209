source/_posts/Git-2-0-更改-push-default.md: unobserved
source/_posts/Git多帐号配置-管理多个SSH.md: unobserved
source/_posts/Ubuntu 创建快捷启动.md: unobserved
source/_posts/js中的深拷贝与浅拷贝.md: unobserved
source/_posts/react-native-因图片打包太大问题.md: unobserved
source/_posts/react-native-获取设备imei.md: unobserved
source/_posts/react-native-配置启动图（闪屏图）支持ios和android.md: unobserved
source/_posts/react-native中fetch发送https或http相关问题总结.md: unobserved
source/_posts/vue-cli2-配置Dll打包.md: unobserved
source/_posts/vue调试神器vue-devtools安装.md: unobserved
