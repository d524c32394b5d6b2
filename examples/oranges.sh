#!/bin/sh
# Solves LeetCode 994, Rotting Oranges: 0 is empty, 1 is fresh and 2 is rotten. Usage: oranges.sh GRID
grid=$1
print_metric() { echo "$grid" | gridsearch bfs --walls 0 --from 2 --print "$1"; }

case $grid in
  *2*)
    fresh_count=$(print_metric unreached) || exit
    if [ "$fresh_count" = 0 ]; then print_metric farthest; else echo -1; fi
    ;;
  # Without a rotten orange there is no start to search from.
  *1*) echo -1 ;;
  *) echo 0 ;;
esac
