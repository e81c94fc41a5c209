notebooks/1_intro_to_MD.ipynb: complete not_checked@18
notebooks/2_physics_of_MD.ipynb: incomplete not_checked@4 missing_text@63
notebooks/3_non_bonded_interactions.ipynb: complete not_checked@22
notebooks/4_1D_simulations.ipynb: complete not_checked@20
notebooks/5.5_chossing_CVs.ipynb: complete not_checked@8
notebooks/5_sampling_challenge.ipynb: complete not_checked@112
notebooks/6.1_WHAM_detailed.ipynb: complete not_checked@8
notebooks/6_umbrella_sampling.ipynb: complete not_checked@86
notebooks/7_meta_dynamics.ipynb: complete not_checked@50
notebooks/8_ase_LJ_fluid_simulation.ipynb: incomplete code_altered@51 not_checked@82
notebooks/9_ase_waterbox_simulation_not_working.ipynb: complete not_checked@460
