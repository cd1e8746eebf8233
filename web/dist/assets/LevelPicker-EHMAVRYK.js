import{o}from"./chunk-6NUJE6SM.js";import"./chunk-WBJTGYOE.js";import"./chunk-6GFRKAUS.js";import"./chunk-EEF67TUI.js";export{o as LevelPicker};
