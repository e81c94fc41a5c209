content/chapter02_basics/arrays/arrayerstellung.ipynb: complete not_checked@7
content/chapter02_basics/arrays/indizierung.ipynb: complete not_checked@8
content/chapter02_basics/arrays/logische_arrays.ipynb: complete not_checked@4
content/chapter02_basics/arrays/quiz.ipynb: complete not_checked@2 not_checked@129
content/chapter02_basics/arrays/rechnen_mit_arrays.ipynb: complete not_checked@11
content/chapter02_basics/befehle/befehle_eingeben.ipynb: not_published
content/chapter02_basics/befehle/befehle_intro.md: not_published
content/chapter02_basics/befehle/python_pakete.ipynb: not_published
content/chapter02_basics/functions/functions_intro.md: complete broken_link@3
content/chapter02_basics/functions/funktionsaufrufe.ipynb: complete not_checked@3
content/chapter02_basics/programmablaeufe/decision_branching.ipynb: complete not_checked@9 not_checked@17
content/chapter02_basics/programmablaeufe/for_loops.ipynb: complete not_checked@21 not_checked@27
content/chapter02_basics/programmablaeufe/while_loops.ipynb: complete not_checked@25 not_checked@31
content/chapter02_basics/visualization/visualization.ipynb: complete not_checked@3
content/chapter03_spezialisierung/arrays_2/arrayerstellung.ipynb: complete not_checked@11
content/chapter03_spezialisierung/arrays_2/concatenating_arrays.ipynb: complete not_checked@5
content/chapter03_spezialisierung/arrays_2/quiz.ipynb: complete not_checked@2 not_checked@130
content/chapter03_spezialisierung/arrays_2/reshaping_arrays.ipynb: complete not_checked@5
content/chapter03_spezialisierung/debugging/analysing_code.ipynb: complete not_checked@96
content/chapter03_spezialisierung/debugging/efficiency.ipynb: incomplete duplicate_post@1 not_checked@42
content/chapter03_spezialisierung/functions/dreiecke.ipynb: complete not_checked@7
content/chapter03_spezialisierung/functions/function_handles.ipynb: incomplete missing_text@141
content/chapter03_spezialisierung/visualisation_2/3D_plots.ipynb: complete not_checked@3
content/chapter03_spezialisierung/visualisation_2/several_lines_one_plot.ipynb: complete not_checked@102 broken_link@102 not_checked@127 broken_link@127 not_checked@131 not_checked@226 broken_link@226
content/chapter03_spezialisierung/working_with_data/organizing_data_in_cell_array.ipynb: incomplete missing_text@326
