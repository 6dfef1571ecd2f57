<?xml version="1.0" encoding="UTF-8"?>
<!-- The disc's layout. The build fills in the program, the region and the licence. -->
<iso_project image_name="dist/game.bin" cue_sheet="dist/game.cue">
  <track type="data">
    <!-- The fixed date makes every build the same bytes. -->
    <identifiers system="PLAYSTATION" application="PLAYSTATION" volume="GAME"
                 volume_set="GAME" publisher="GAME" data_preparer="GAME"
                 creation_date="2000010100000000+0"/>
    <directory_tree>
      <file name="SYSTEM.CNF" type="data" source="assets/SYSTEM.CNF"/>
      <file name="SLUS_999.99" type="data" source="dist/game.exe"/>
      <!-- A drive reads ahead of the last file, and a track has a minimum length. -->
      <dummy sectors="1024"/>
    </directory_tree>
  </track>
</iso_project>
