import{o}from"./chunk-VMN7HJUS.js";import"./chunk-EK2TRTWX.js";import"./chunk-4EYZNMSE.js";import"./chunk-T433FOSU.js";import"./chunk-ANO3ZP7G.js";export{o as LevelPicker};
