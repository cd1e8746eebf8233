import{o}from"./chunk-VM54DE2F.js";import"./chunk-RP4QZT27.js";import"./chunk-XDAB7X7O.js";import"./chunk-DBLR24FX.js";import"./chunk-P4A2WVJI.js";export{o as LevelPicker};
