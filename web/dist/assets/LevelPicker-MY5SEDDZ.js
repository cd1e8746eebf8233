import{f as o}from"./chunk-ZAZOUP3H.js";import"./chunk-ZVVZ7JYB.js";import"./chunk-2MOU6LIX.js";import"./chunk-YTYMUTRL.js";import"./chunk-NU4IBXDG.js";export{o as LevelPicker};
