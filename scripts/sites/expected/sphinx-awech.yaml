docs/detections.rst: complete not_checked@6
docs/event_list.rst: complete not_checked@6
docs/index.rst: complete not_checked@49
docs/intro.rst: complete not_checked@115
docs/output.rst: complete not_checked@116
docs/setup.rst: complete not_checked@180
docs/tutorial.rst: complete not_checked@4
docs/xcor.rst: complete not_checked@6
