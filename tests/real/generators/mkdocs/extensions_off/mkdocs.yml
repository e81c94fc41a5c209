site_name: The tide mill
theme: {name: material, font: false}
