blog/2021-08-01-mdx-blog-post.mdx: complete noindex@1
blog/2021-08-26-welcome/index.md: complete noindex@1
docs/Big_Data/2020-4-11-dataflow-apache beam基本概念.md: complete noindex@1
docs/Big_Data/2020-4-11-dataflow创建作业.md: complete noindex@1
docs/Big_Data/2020-4-11-dataflow流数据输入到bigquery.md: complete noindex@1
docs/Big_Data/2020-4-11-dataflow用Apache Beam python运行 Apache Beam copy 2.md: complete noindex@1
docs/Big_Data/2020-4-11-使用Dataflow SQL界面运行Dataflow作业.md: complete noindex@1
docs/Big_Data/2020-4-11-安装spark.md: complete noindex@1
docs/Big_Data/2020-4-17-dataproc+GCS+Bigquery+pyspark.md: complete noindex@1
docs/Big_Data/2020-4-17-dataproc参数化跑spark和读写avro.md: complete noindex@1 not_checked@82
docs/Big_Data/2020-4-17-dataproc自动伸缩和运行sparkjob.md: complete noindex@1
docs/Big_Data/2020-4-17-dataproc跑pyspark.md: complete noindex@1
docs/Big_Data/2020-4-17-dataproc运行Apache Spark集群.md: complete noindex@1 not_checked@149
docs/Big_Data/2020-4-18-dataproc+spark+yaml.md: complete noindex@1 broken_link@12
docs/Big_Data/2020-6-12-Airflow_Dataproc.md: complete noindex@1
docs/CICD/2020-4-18-yaml语法学习.md: complete noindex@1 broken_link@12
docs/CICD/2020-4-26关于nginx和port知识总结.md: complete noindex@1
docs/CICD/2020-4-27_terraform.md: complete noindex@1 not_checked@21 broken_link@304
docs/CICD/2020-4-30-创建jenkins在GKE.md: complete noindex@1
docs/CICD/Kubernetes.md: complete noindex@1 broken_link@11 broken_link@13 broken_link@17 broken_link@19 broken_link@76 broken_link@78
docs/CICD/docker/2020-3-26-dockerhub.md: complete noindex@1 broken_link@12 broken_link@14 broken_link@16 broken_link@22
docs/CICD/docker/2020-3-27-dockerhub_2.md: complete noindex@1 broken_link@12 broken_link@14 broken_link@16 broken_link@22
docs/CICD/docker/docker.md: complete noindex@1 broken_link@16 broken_link@18 broken_link@20 broken_link@26
docs/Google_Knowledge/2020-3-21-createlinux.md: complete noindex@1 not_checked@24
docs/Google_Knowledge/2020-3-28-App Engine.md: complete noindex@1 not_checked@58
docs/Google_Knowledge/2020-3-30-BigQuery Storage API.md: complete noindex@1
docs/Google_Knowledge/2020-4-02-git_big_file copy.md: complete noindex@1
docs/Google_Knowledge/2020-4-11-jupyterhub_GCP.md: complete noindex@1 not_checked@22
docs/Google_Knowledge/2020-4-15-bq_sql常用短语.md: complete noindex@1
docs/Google_Knowledge/2020-4-15-gcp_常用命令.md: complete noindex@1
docs/Google_Knowledge/2020-4-16-bq_脚本制作presentation.md: complete noindex@1
docs/Google_Knowledge/2020-4-21-python读取avro的schema.md: complete noindex@1
docs/Google_Knowledge/2020-4-21-把avro文件放到bigquery.md: not_published
docs/Google_Knowledge/2020-4-29-bq_常用命令.md: complete noindex@1
docs/Google_Knowledge/2020-4-29_GCS读写by python.md: complete noindex@1
docs/Google_Knowledge/2020-4-29_gsutil常用命令.md: complete noindex@1
docs/Google_Knowledge/2020-4-30-linux命令.md: complete noindex@1
docs/Google_Knowledge/2020-4-30-python读取Biggquery.md: complete noindex@1
docs/Google_Knowledge/BIGQUERY.md: complete noindex@1
docs/Google_Knowledge/BIGQUERY2.md: complete noindex@1
docs/Google_Knowledge/Bigquery_pandas.md: complete noindex@1 broken_link@11
docs/Google_Knowledge/GoogleAppEngine.md: complete noindex@1 broken_link@15
docs/Google_Knowledge/GoogleCloudStorage.md: complete noindex@1 broken_link@10
docs/Google_Knowledge/createlinux.md: not_published
docs/Google_Knowledge/doc2.md: complete noindex@1
docs/Google_Knowledge/谷歌shell安装python环境.md: complete noindex@1
docs/Machine_Learning/2020-03-18-word2vec.md: complete noindex@1 not_checked@24
docs/Machine_Learning/2020-3-18-textCNN.md: complete noindex@1
docs/Machine_Learning/2020-3-19-attention.md: complete noindex@1 not_checked@28
docs/Machine_Learning/2020-4-05-tf_serving.md: complete noindex@1
docs/Machine_Learning/ML_TF基本步骤.md: complete noindex@1 not_checked@8
docs/Machine_Learning/ML_梯度下降法+学习速率+随机梯度下降.md: complete noindex@1 not_checked@9
docs/Machine_Learning/ML_训练与损失.md: complete noindex@1 not_checked@13
docs/Machine_Learning/ML_降低损失y.md: complete noindex@1 not_checked@10
docs/Machine_Learning/TensorFlow.md: complete noindex@1 broken_link@16
docs/Machine_Learning/VisionAPI.md: complete noindex@1 broken_link@15
docs/Machine_Learning/projects.md: complete noindex@1
docs/Python/2020-3-31-douban.md: complete noindex@1
docs/Python/2020-4-02-faker.md: complete noindex@1
docs/Python/2020-4-04-webscrapper.md: complete noindex@1
docs/Website_Blog/2020-6-12-快速搭建wordpress网站.md: complete noindex@1
docs/doc1.md: incomplete noindex@1 broken_link@68 not_checked@88 garbled_text@127 garbled_text@128 garbled_text@129 raw_markup@157 missing_text@176 missing_text@180 raw_markup@182
docs/intro.md: complete noindex@1
docs/mdx.md: complete noindex@1
docs/tutorial-basics/congratulations.md: complete noindex@1
docs/tutorial-basics/create-a-blog-post.md: complete noindex@1
docs/tutorial-basics/create-a-document.md: complete noindex@1
docs/tutorial-basics/create-a-page.md: complete noindex@1
docs/tutorial-basics/deploy-your-site.md: complete noindex@1
docs/tutorial-basics/markdown-features.mdx: incomplete noindex@1 not_checked@52 code_altered@61 code_altered@65
docs/tutorial-extras/manage-docs-versions.md: complete noindex@1
docs/tutorial-extras/translate-your-site.md: complete noindex@1
src/pages/markdown-page.md: not_published
