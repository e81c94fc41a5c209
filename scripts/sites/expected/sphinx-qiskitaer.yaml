docs/tutorials/1_aersimulator.ipynb: complete not_checked@19
docs/tutorials/2_device_noise_simulation.ipynb: complete not_checked@16
docs/tutorials/3_building_noise_models.ipynb: complete not_checked@30
docs/tutorials/4_custom_gate_noise.ipynb: complete not_checked@18
docs/tutorials/5_noise_transformation.ipynb: complete not_checked@21
docs/tutorials/7_matrix_product_state_method.ipynb: complete not_checked@8
docs/tutorials/index.rst: complete not_checked@7
