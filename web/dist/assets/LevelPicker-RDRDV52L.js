import{f as o}from"./chunk-6NWHL6XO.js";import"./chunk-ZOBBTLPR.js";import"./chunk-KGQ4OVL5.js";import"./chunk-J4M7G5CC.js";import"./chunk-D7PGWXE7.js";export{o as LevelPicker};
