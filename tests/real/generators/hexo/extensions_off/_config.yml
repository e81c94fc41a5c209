title: The tide mill
permalink: :title/
public_dir: out
post_asset_folder: true
theme: landscape
marked: {disableNunjucks: true}
