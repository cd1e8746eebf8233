import{o}from"./chunk-66D3IGKK.js";import"./chunk-RM3JF5J2.js";import"./chunk-LK5HLTFV.js";import"./chunk-XQWDFNTH.js";import"./chunk-TVU5CDJM.js";export{o as LevelPicker};
