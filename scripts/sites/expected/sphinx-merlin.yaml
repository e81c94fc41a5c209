examples/getting-started-movielens/01-Download-Convert.ipynb: complete not_checked@18
examples/getting-started-movielens/02-ETL-with-NVTabular.ipynb: complete not_checked@18 broken_link@48 broken_link@138 broken_link@361 broken_link@362 broken_link@363 broken_link@364 broken_link@365
examples/getting-started-movielens/03-Training-with-HugeCTR.ipynb: complete not_checked@18
examples/getting-started-movielens/03-Training-with-PyTorch.ipynb: complete not_checked@18
examples/getting-started-movielens/03-Training-with-TF.ipynb: complete not_checked@18
examples/getting-started-movielens/04-Triton-Inference-with-TF.ipynb: complete not_checked@18
