content/Leetcode/Cloned-Graph.md: not_published
content/Leetcode/Course-Schedule-II.md: not_published
content/Leetcode/Evaluate-Division.md: not_published
content/Libary/Ceres/Implement Ceres Solver from Scratch.md: not_published
content/Libary/Difference between norm, normalize and normalized in Eigen.md.md: not_published
content/Libary/Eigen.md: incomplete missing_text@9 missing_code@11 missing_text@18 missing_code@20 missing_text@27 missing_code@29 missing_image@66
content/Linear Algebra/The Four Fundamental Subspaces.md: incomplete meaning_changed@6 meaning_changed@6 meaning_changed@6 meaning_changed@6 meaning_changed@6
content/Math/Rotation Roll-Pitch-Yaw vs Euler Angle.md: not_published
content/Math/Rotation.md: not_published
content/Math/Transformation Operation.md: not_published
content/Programming/Breadth-first search.md: not_published
content/Programming/C++ Mutex Lock.md: not_published
content/Programming/Depth-first search.md: not_published
content/Programming/Graph.md: not_published
content/Programming/How To Add and Update Git Submodules.md: not_published
content/Programming/Stack & Queue.md: not_published
content/Programming/Topological-Sorting.md: not_published
content/Project/Hand Eye Calibration.md: not_published
content/Project/Pangolin Visualization.md: not_published
content/Project/Perspective Transform for Image.md: not_published
content/ROS2/Colcon.md: not_published
content/ROS2/Quality of Service.md: not_published
content/ROS2/ROSBAG2 API C++.md: not_published
content/Ubuntu/Add desktop app from AppImage.md: not_published
content/Ubuntu/Size of Files.md: not_published
content/Vslam/Check_Parallax_in_VINS-Fusion.md: not_published
content/Vslam/Marginalization.md: not_published
content/Vslam/Synchronization/Synchronization Verification.md: not_published
content/Vslam/Triangulation.md: incomplete missing_text@7 truncated@98
content/Vslam/Visual Factor in VINS-Fusion.md: incomplete not_checked@80 structure_changed@99 missing_text@100 truncated@154
content/Vslam/slideWindow() in VINS-Fusion.md: not_published
