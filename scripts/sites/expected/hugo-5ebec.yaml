content/posts/Ubuntu-で解像度の異なる複数のディスプレイを同時にいい感じに使う方法.md: complete not_checked@77
content/posts/eigenvectors-from-eigenvalues-を-julia-で検証する.md: incomplete not_checked@15 code_altered@46 missing_code@48 code_altered@68 missing_code@70 code_altered@103 missing_code@104 code_altered@133 missing_code@134 code_altered@135 missing_code@136 missing_code@149 code_altered@160 missing_code@161 code_altered@168 missing_code@170
content/posts/light-owl-syntax-theme-for-atom.md: not_published
content/posts/macosで初期状態からのセットアップ.md: complete not_checked@16
content/posts/neural-inverse-rendering-of-an-indoor-scene-from-a-single-image.md: complete not_checked@64
content/posts/shape-from-shading-through-shape-evolution.md: complete not_checked@30
content/posts/slidesを埋め込むテスト.md: complete not_checked@9
content/posts/ubuntu-debianにzsh-prezto導入-テーマ変更で気分の上がるシェルライフ.md: incomplete missing_text@12 missing_text@12 not_checked@13
content/posts/セキュリティ・キャンプ2019参加記.md: complete not_checked@14 not_checked@27 not_checked@31 not_checked@43 not_checked@52 not_checked@65 not_checked@77 not_checked@85 not_checked@101 not_checked@104
content/posts/セキュリティ・キャンプ2019起床記.md: complete not_checked@17 not_checked@21 not_checked@25 not_checked@29 not_checked@33 not_checked@40 not_checked@45 not_checked@50 not_checked@59 not_checked@61 not_checked@66
content/posts/メインアカウントにbot機能を搭載して運用してるけど意外と上手くやってる.md: incomplete not_checked@25 not_checked@45 not_checked@53 not_checked@58 not_checked@62 text_changed@63 not_checked@64 not_checked@68 not_checked@70 not_checked@78 not_checked@90 not_checked@122 not_checked@124 not_checked@129 not_checked@136
content/posts/論文読み-how-do-humans-sketch-objects.md: complete not_checked@17
