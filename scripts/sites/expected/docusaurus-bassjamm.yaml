docs/Articles/Microsoft/Azure Resources Management/Restore from Snapshot.md: complete not_checked@26
docs/Articles/Microsoft/Intune/Deploy Managed Google Play store app.md: complete not_checked@36
docs/Articles/Windows Server/Replace ADFS, WAP and Exch Certs.md: incomplete title_mismatch@4 truncated@8
