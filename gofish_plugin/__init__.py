"""Go Fish for Minecraft. Import nothing here: importing quarry installs a reactor."""
