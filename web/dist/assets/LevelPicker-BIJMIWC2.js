import{f as o}from"./chunk-77S7K7BF.js";import"./chunk-Q2K47IDU.js";import"./chunk-RLRUBJNL.js";import"./chunk-CVLXPS7Y.js";import"./chunk-5RNTYBGP.js";export{o as LevelPicker};
