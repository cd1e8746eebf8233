import{o}from"./chunk-MSFDYM6G.js";import"./chunk-TZJ4WPYF.js";import"./chunk-JSWIIAXU.js";import"./chunk-RWWNTXAS.js";import"./chunk-WWCPMKNC.js";export{o as LevelPicker};
