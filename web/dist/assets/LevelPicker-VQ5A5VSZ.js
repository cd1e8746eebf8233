import{o}from"./chunk-MNWJWHTA.js";import"./chunk-YNH467LG.js";import"./chunk-PSQ6TXAP.js";import"./chunk-KBRPQGY2.js";import"./chunk-BD35YRH4.js";export{o as LevelPicker};
