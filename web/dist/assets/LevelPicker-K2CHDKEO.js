import{o}from"./chunk-IL7HFEUE.js";import"./chunk-MVIR6CFX.js";import"./chunk-CQ2DLFAE.js";import"./chunk-4NQYNYSR.js";import"./chunk-4PBFOZMD.js";export{o as LevelPicker};
