import{f as o}from"./chunk-4UNZZCLN.js";import"./chunk-OOAULCPM.js";import"./chunk-AOY7ONTC.js";import"./chunk-C3T72VKW.js";import"./chunk-B4XK65VV.js";export{o as LevelPicker};
