import{o}from"./chunk-QCCKG3DI.js";import"./chunk-5PEWUUAW.js";import"./chunk-L5N2BIS6.js";import"./chunk-FYFQN3MJ.js";import"./chunk-E3XBRE4O.js";export{o as LevelPicker};
