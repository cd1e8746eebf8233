import{o}from"./chunk-OE3Z7SRW.js";import"./chunk-T7DJDHNE.js";import"./chunk-YYY66WKG.js";import"./chunk-FV4I4LJ4.js";import"./chunk-JVIW7GW5.js";export{o as LevelPicker};
