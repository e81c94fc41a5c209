village: Saltcote
