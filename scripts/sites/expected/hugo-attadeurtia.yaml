content/about.md: complete noindex@1
content/posts/Aller au bout des choses.md: complete noindex@1
content/posts/Applications.md: complete noindex@1
content/posts/Avis -  Music-hall Colette.md: complete noindex@1
content/posts/Avis_Les_Deux_Déesses.md: complete noindex@1
content/posts/Comment devenir invisible sur internet.md: complete noindex@1
content/posts/Design_Patterns.md: complete noindex@1
content/posts/Grizzly-man.md: complete noindex@1
content/posts/Les_Royaumes.md: complete noindex@1
content/posts/Les_yeux_fermes.md: complete noindex@1
content/posts/Sur l'autre rive.md: complete noindex@1
content/posts/Un film au hasard.md: complete noindex@1
content/posts/Une vampire au soleil.md: complete noindex@1
content/posts/Webradio.md: complete noindex@1
content/posts/apt.md: complete noindex@1
content/posts/complexite.md: incomplete noindex@1 broken_image@28 broken_image@28
content/posts/configuregit.md: complete noindex@1
content/posts/diff.md: complete noindex@1
content/posts/docker.md: incomplete noindex@1 meaning_changed@75 meaning_changed@75
content/posts/double soiree.md: complete noindex@1
content/posts/exercice_ecriture.md: complete noindex@1
content/posts/jellyfin.md: incomplete noindex@1 broken_image@26 broken_image@30
content/posts/marginaux.md: complete noindex@1
content/posts/moto_gp.md: complete noindex@1
content/posts/radio.md: complete noindex@1
content/posts/retour_sur_mon_expérience_de_sommeil_polyphasique.md: complete noindex@1
