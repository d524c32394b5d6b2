#!/bin/sh
# Prints the cell that is the most moves from the start. Usage: farthest.sh MAP
gridsearch bfs "$1" --flood | awk '
  { for (i = 1; i <= NF; i++) if ($i > most) { most = $i; cell = (NR - 1) "," (i - 1) } }
  END { print cell " is " most - 1 " moves away" }'
