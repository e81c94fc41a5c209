docs/controller_tutorial.rst: not_published
docs/drone_tutorial.rst: not_published
docs/index.rst: complete not_checked@14
docs/intro.rst: complete not_checked@1
docs/modules.rst: complete not_checked@4
docs/reflection.rst: not_published
