toll = weight // 16
