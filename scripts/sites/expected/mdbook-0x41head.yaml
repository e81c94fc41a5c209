src/DOA2021ctf/Cryptography/Carousel/Carousel.md: complete not_checked@2
src/DOA2021ctf/Cryptography/Constant Primes/Constant Primes.md: complete not_checked@2
src/DOA2021ctf/Cryptography/Simply Cipher/Simply Cipher.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash1/hash1.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash2/hash2.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash3/hash3.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash4/hash4.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash5/hash5.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash6/hash6.md: complete not_checked@2
src/DOA2021ctf/Hash Cracking/Hash7/hash7.md: complete not_checked@2
src/DOA2021ctf/Log Analysis/Backup Policy/Backup Policy.md: complete not_checked@2
src/DOA2021ctf/Log Analysis/Ingress/Ingress.md: complete not_checked@2
src/DOA2021ctf/Log Analysis/Investigation/Investigation.md: complete not_checked@2
src/DOA2021ctf/Misc/Degrees/Degrees.md: complete not_checked@2
src/DOA2021ctf/OSINT/A childhood favourite/A childhood favourite.md: complete not_checked@2
src/DOA2021ctf/OSINT/A staple drink of Japan/A staple drink of Japan.md: complete not_checked@2
src/DOA2021ctf/OSINT/A story of the ages/A story of the ages.md: complete not_checked@2
src/DOA2021ctf/OSINT/An island of mascots/An island of mascots.md: complete not_checked@2
src/DOA2021ctf/OSINT/Dare enter the mirror world/Dare enter the mirror world.md: complete not_checked@2
src/DOA2021ctf/OSINT/One of the classics/One of the classics.md: complete not_checked@2
src/DOA2021ctf/OSINT/The Central Hub/The Central Hub.md: complete not_checked@2
src/DOA2021ctf/OSINT/The land of culture/The land of culture.md: complete not_checked@2
src/DOA2021ctf/OSINT/The river of Sakura/The river of Sakura.md: complete not_checked@2
src/DOA2021ctf/OSINT/This way, Emperor Naruhito/This way, Emperor Naruhito.md: complete not_checked@2
src/DOA2021ctf/Reversing/Dyns, Syms, and Tabs/DynsSymsandTabs.md: complete not_checked@2
src/DOA2021ctf/Source Analysis/A1 - C-naningans/C-nanigans.md: complete not_checked@2
src/DOA2021ctf/Steganography/A cornucopia of numbers/A cornucopia of numbers.md: complete not_checked@2
src/DOA2021ctf/Steganography/Donald's youth/Donald's youth.md: complete not_checked@2
src/DOA2021ctf/Steganography/Not exactly Nestene's Autons/Not exactly Nestene's Autons.md: complete not_checked@2
src/DOA2021ctf/Steganography/Phreak File/Phreak File.md: complete not_checked@2
src/DOA2021ctf/Steganography/Queen's gambit/Queen's gambit.md: complete not_checked@2
src/DOA2021ctf/Steganography/The Detective/The Detective.md: complete not_checked@2
src/DOA2021ctf/web/git commit -m whatever/git commit -m whatever.md: complete not_checked@2
src/DOA2021ctf/web/notrequired/notrequired.md: complete not_checked@2
src/DeconstruCT.F/Cryptography/CodeDecode/CodeDecode.md: complete not_checked@2
src/DeconstruCT.F/Cryptography/RSA-1/RSA-1.md: complete not_checked@2
src/DeconstruCT.F/Cryptography/RSA-2/RSA-2.md: complete not_checked@2
src/DeconstruCT.F/Cryptography/RSA-3/RSA-3.md: complete not_checked@2
src/DeconstruCT.F/Forensics/Pirates/Pirates.md: complete not_checked@2
src/DeconstruCT.F/Forensics/TegRads/TegRads.md: complete not_checked@2
src/DeconstruCT.F/Forensics/The-Missing-Journalist/TheMissingJournalist.md: complete not_checked@2
src/DeconstruCT.F/OSINT/ExtendReality/ExtendReality.md: complete not_checked@2
src/DeconstruCT.F/Web/Here's-a-flag/Here'saflag.md: complete not_checked@2
src/DeconstruCT.F/Web/Please/Please.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/crypto/Convert/Convert.md: complete not_checked@3
src/PBJar-CTF-2021-Write-up/crypto/ReallynotSecureAlgorithm/ReallynotSecureAlgorithm.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/forensics/ArtMystery/ArtMystery.md: complete not_checked@4
src/PBJar-CTF-2021-Write-up/misc/MEV/MEV.md: complete not_checked@3
src/PBJar-CTF-2021-Write-up/misc/Owner/Owner.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/misc/TechLead/TechLead.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/misc/discordplz/discordplz.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/misc/miner/miner.md: complete not_checked@3
src/PBJar-CTF-2021-Write-up/misc/readFlag1/readFlag1.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/misc/readFlag2/readFlag2.md: complete not_checked@2
src/PBJar-CTF-2021-Write-up/misc/readFlag3/readFlag3.md: complete not_checked@2
